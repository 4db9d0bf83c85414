<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tablecompanion-campaign">
    <comment>Table Companion campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="tablecompanion"/>
    <glob pattern="*.tcamp"/>
  </mime-type>
</mime-info>
