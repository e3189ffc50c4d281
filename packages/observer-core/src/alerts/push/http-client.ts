// Apart, so that it can be loaded late. Node's own fetch ignores the proxy variables.
export { EnvHttpProxyAgent, request } from "undici";
