# press_tab.zsh PREFIX LINE: types the line and Tab into an interactive zsh, and prints the result.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1}/share/zsh/site-functions \$fpath); autoload compinit; compinit -u -D"
zpty -w shell 'show() { print "<$BUFFER>" END${:-ED}; }; zle -N show; bindkey ^G show; print REA${:-DY}'
zpty -r shell output '*READY*'
zpty -w -n shell "$2"$'\t\C-g'
zpty -r shell output '*ENDED*'
zpty -d shell
print -r -- ${${output##*<}%%>*}
