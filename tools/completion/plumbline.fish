# The program knows its own commands and options. Where it offers nothing, files are offered.
function __plumbline_offers
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    $words[1] complete -- $words[2..-1] "$current|" 2>/dev/null | string match -e ''
end
complete -c plumbline -n '__plumbline_offers >/dev/null' -f -a '(__plumbline_offers)'
