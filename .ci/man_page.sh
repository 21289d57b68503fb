#!/bin/sh
# Writes the man page from the command's own help, so that the two cannot differ.
# Usage: man_page.sh COMMAND
set -eu

reeve=$1
version=$("$reeve" --version)
help=$("$reeve" --help)

escaped() { sed 's/\\/\\e/g; s/-/\\-/g'; }

# rows HEADING HELP  The indented lines under that heading.
rows() { printf '%s\n' "$2" | sed -n "/^$1:\$/,/^\$/s/^  //p"; }

# A row is a tag, such as `run MOD...` or `-h, --help`, and then a sentence.
tagged() {
  escaped | awk '{
    tag = $1
    for (i = 2; $i ~ /^(\\-|[^a-z]+$)/; i++) tag = tag " " $i
    for (text = $i; ++i <= NF;) text = text " " $i
    printf ".TP\n.B %s\n\\&%s.\n", tag, text
  }'
}

commands=$(rows Commands "$help" | cut -d ' ' -f 1)

cat <<EOF
.TH REEVE 1 "" "$version" "User Commands"
.nh
.ad l
.SH NAME
reeve \\- run and test game logic written in Lua
.SH SYNOPSIS
EOF
for command in $commands; do
  "$reeve" "$command" --help | escaped | sed -n 's/^Usage: \(reeve [^ ]*\) /.B \1\n/p'
  echo .br
done

cat <<'EOF'
.SH DESCRIPTION
Reeve is a game-logic runtime that a server embeds.
This command runs it without a server.
.PP
A mod is a folder or one .lua file.
The stock scripts load first, then each mod in the order given.
Options may come before or after the mods, and \-\- ends them.
Diagnostics go to standard error as
.IR file : line ": " message .
.SH COMMANDS
EOF
rows Commands "$help" | tagged

echo .SH OPTIONS
rows Options "$help" | tagged
for command in $commands; do
  echo ".SS reeve $command"
  rows Options "$("$reeve" "$command" --help)" | tagged
done

echo '.SH EXIT STATUS'
rows 'Exit codes' "$help" | tagged

cat <<'EOF'
.SH FILES
These are under the prefix that Reeve was installed in.
.TP
.I share/reeve/stock/
The stock scripts, to read and copy from.
Those that run are built in, so editing these changes nothing.
.TP
.I share/reeve/stubs/reeve.lua
The Lua API, annotated for lua\-language\-server.
.TP
.I include/reeve.h
The C API and its reference.
.SH EXAMPLES
Write a mod, test it, and run it for 100 ticks:
.PP
.RS
.nf
reeve new m
reeve test m
reeve run m \-\-ticks 100
.fi
.RE
.SH SEE ALSO
The manual, in docs/ of Reeve's source.
EOF
