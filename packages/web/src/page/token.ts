const KEY = "fleet.token";

// Where storage is refused, the token lasts as long as the page.
let unstored: string | null = null;

export function deviceToken(): string | null {
  try {
    return unstored ?? localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

export function storeToken(token: string): void {
  try {
    localStorage.setItem(KEY, token);
  } catch {
    unstored = token;
  }
}

export const tokenIn = (link: string): string | undefined => /#([\w-]{16,})\s*$/.exec(link)?.[1];

/** Takes a token out of the address bar, if there is one. */
export function takeTokenFromLink(): string | undefined {
  const token = tokenIn(location.hash);
  if (token !== undefined) history.replaceState(null, "", location.pathname);
  return token;
}
