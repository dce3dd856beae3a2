#!/bin/sh
# Makes the keys that are missing under the given folder. Each subfolder is a volume that only its users mount.
set -eu
cd "$1"

keep() {
  [ -s "$1" ] && return
  printf '%s' "$2" >"$1.new"
  chmod 444 "$1.new"
  sync "$1.new"
  mv "$1.new" "$1"
}

for name in gateway/operator gateway/support gateway/auditor gateway/token signing/key seed/key entropy/key brand/key database/password; do
  keep "$name" "$(od -An -N32 -tx1 -v /dev/urandom | tr -d ' \n')"
done
keep database/url "postgres://croupier:$(cat database/password)@postgres:5432/croupier"
keep database/url-2 "postgres://croupier:$(cat database/password)@postgres-2:5432/croupier"
