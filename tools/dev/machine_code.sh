# shellcheck shell=bash
# Looks in the built library for what could make pixels differ between machines. Matching goldens
# cannot show that: they cover only the paths that they take, on the machine at hand.

# Fused multiply-adds and reciprocal estimates, on x86-64 and then on AArch64.
INEXACT_INSTRUCTIONS='vfn?m(add|sub)[a-z0-9]*|v?(rcp|rsqrt)(14|28)?[sp][sd]'
INEXACT_INSTRUCTIONS+='|fn?m(add|sub)|fml[as]|fcmla|frecp[esx]|frsqrt[es]'

# All that the library may take from libm: IEEE 754 fixes each of these results to the bit.
EXACT_MATHS='(sqrt|fabs|floor|ceil|trunc|l?l?round|l?l?rint|nearbyint|copysign|fmod|remainder|frexp'
EXACT_MATHS+='|ldexp|scalbn|modf|ilogb|nextafter)f?|fe[gs]etenv|fesetround|__(isnan|isinf|finite|signbit|fpclassify)f?'

# Printing, ending the process, and state that all threads share.
BANNED_CALLS='std(out|err)|(__)?v?printf(_chk)?|puts|putchar|perror|_?exit|_Exit|quick_exit|abort'
BANNED_CALLS+='|v?(err|warn)x?|error|(__)?v?(syslog|dprintf)(_chk)?|raise|kill|signal|sigaction|atexit'
BANNED_CALLS+='|chdir|umask|(put|set|unset)env|strerror|(local|gm)time'
BANNED_CALLS+='|setlocale|s?rand(om)?|strtok|atof'

# refuse WHAT: fails if there is any input, and shows some of it.
refuse() {
  local found
  found=$(sort -u)
  [[ -z $found ]] && return
  echo "the library $1:" >&2
  head -n 20 <<<"$found" >&2
  return 1
}

# check_machine_code LIBRARY [TOOL_PREFIX]
check_machine_code() {
  local library=$1 tool=${2:-} imports maths status=0
  "${tool}objdump" -d --no-show-raw-insn "$library" |
    awk -v inexact="^($INEXACT_INSTRUCTIONS)\$" '
      /^[0-9a-f]+ <.*>:$/ { place = $2 }
      /^ +[0-9a-f]+:/ && $2 ~ inexact { print place, $2 }
      END { if (!place) print "(no code was found)" }' |
    refuse "has fused or estimated arithmetic" || status=1

  imports=$("${tool}nm" --undefined-only --print-file-name "$library") || return
  maths=$("${tool}nm" -D --defined-only --format=just-symbols --without-symbol-versions \
    "$("${tool}gcc" -print-file-name=libm.so.6)" | grep -vxE "$EXACT_MATHS") || return
  awk 'NR == FNR { inexact[$1]; next } $NF in inexact { print $1, $NF }' \
    <(echo "$maths") <(echo "$imports") | refuse "calls inexact functions of libm" || status=1
  awk -v banned="^($BANNED_CALLS)\$" '$NF ~ banned { print $1, $NF }' <<<"$imports" |
    refuse "prints, exits or uses shared state" || status=1
  # stb has tables and settings that are not declared const, and that nothing here changes.
  "${tool}objdump" -t "$library" |
    awk '/file format/ { file = $1 }
      file !~ /^(stb|hdr)\.c/ && / O (\.data(\.rel(\.local)?)?|\.bss|\*COM\*)\t/ { print file, $NF }' |
    refuse "has variables that all threads share" || status=1
  return "$status"
}
