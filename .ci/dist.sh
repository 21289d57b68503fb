#!/bin/sh
# Packs the source as FOLDER/NAME.tar.gz. The same files give the same bytes, from a checkout or
# from an unpacked archive.
# Usage, from the top of the tree: dist.sh NAME FOLDER
set -eu
export LC_ALL=C

name=$1 folder=$2
archive=$folder/$name.tar.gz

if ! tar --version 2>/dev/null | grep -q 'GNU tar'; then
  echo 'Missing: GNU tar, which make dist needs.' >&2
  exit 1
fi

mkdir -p "$folder"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# An archive may lie inside another project's checkout, so only a .git of our own counts.
if [ -e .git ] && time=$(git log -1 --format=%ct); then
  git ls-files -z >"$scratch/files"
  git --no-optional-locks status --porcelain | grep -q . &&
    echo 'Uncommitted edits are packed, and files that git does not track are not.' >&2
else
  time=$(date -r Makefile +%s)
  find .ci behaviors bindings docs runtime scripts tests ! -type d -print0 >"$scratch/files"
  find Makefile README.md LICENSE .[!.]* -prune -type f ! -name .git -print0 >>"$scratch/files"
fi

sort -z "$scratch/files" | tar --create --file="$scratch/tar" --format=gnu --null --files-from=- \
  --transform="s|^|$name/|S" --owner=0 --group=0 --numeric-owner --mode=u+w,go=u,go-w \
  --mtime="@$time"
gzip -9 -n <"$scratch/tar" >"$archive"
echo "Wrote $archive."
