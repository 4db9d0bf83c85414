#!/bin/sh
# Adds the app in this folder to the user's application menu, and has campaigns open with it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$share/applications" "$share/mime/packages" "$share/icons/hicolor/scalable/apps"
{
  grep -v '^Exec=' "$here/tablecompanion.desktop"
  printf 'Exec="%s/tablecompanion" %%f\n' "$here"
} >"$share/applications/tablecompanion.desktop"
cp "$here/tablecompanion.xml" "$share/mime/packages/"
cp "$here/_internal/tablecompanion/resources/icons/app.svg" "$share/icons/hicolor/scalable/apps/tablecompanion.svg"
update-mime-database "$share/mime"
update-desktop-database "$share/applications" || true
echo "Table Companion is in the application menu. Run this again if you move the folder."
