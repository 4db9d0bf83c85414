@echo off
rem Has campaigns open with the app in this folder, for this user.
set "classes=HKCU\Software\Classes"
reg add "%classes%\.tcamp" /ve /d TableCompanion.Campaign /f
reg add "%classes%\TableCompanion.Campaign" /ve /d "Table Companion campaign" /f
reg add "%classes%\TableCompanion.Campaign\DefaultIcon" /ve /d "%~dp0tablecompanion.exe,0" /f
reg add "%classes%\TableCompanion.Campaign\shell\open\command" /ve /d "\"%~dp0tablecompanion.exe\" \"%%1\"" /f
