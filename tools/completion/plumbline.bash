# shellcheck shell=bash
# The program knows its own commands and options. Where it offers nothing, files are offered.
_plumbline() {
  local words=("${COMP_WORDS[@]:1:COMP_CWORD-1}" "${COMP_WORDS[COMP_CWORD]}|")
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" complete -- "${words[@]}" 2>/dev/null | cut -f 1)
}
complete -o default -F _plumbline plumbline
