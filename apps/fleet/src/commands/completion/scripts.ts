// Each script hands the words so far to `fleet --complete`, and gets a candidate a line. A session's name comes from an
// agent, so no script lets its shell expand one.

const bash = `_fleet() {
  local line=\${COMP_LINE:0:COMP_POINT} candidate
  local -a words
  # The mark keeps an empty last word. COMP_WORDS won't do: bash splits it at the colon in a name.
  IFS=$' \\t' read -a words <<<"\${line}_"
  local last=$((\${#words[@]} - 1))
  words[last]=\${words[last]%_}
  local kept=\${words[last]%"\${words[last]##*[:=]}"}
  COMPREPLY=()
  while IFS= read -r candidate; do
    printf -v candidate %q "\${candidate#"$kept"}"
    COMPREPLY+=("$candidate")
  done < <(fleet --complete "\${words[@]:1}" 2>/dev/null)
}
complete -o default -F _fleet fleet
`;

const zsh = `#compdef fleet
_fleet() {
  local -a candidates
  candidates=(\${(f)"$(fleet --complete "\${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  compadd -a candidates || _files
}
if [[ $funcstack[1] == _fleet ]]; then _fleet; else compdef _fleet fleet; fi
`;

const fish = `function __fleet_complete
    set -l current (commandline -ct)
    fleet --complete (commandline -opc)[2..] "$current" 2>/dev/null
end
complete -c fleet -f -a '(__fleet_complete)'
`;

export const SCRIPTS = { bash, zsh, fish };
