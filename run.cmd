@echo off
rem Double-click to start Board Odds on Windows. Any arguments go to "run", beside this file.
setlocal

rem Each is tried, since "python" and "python3" may be no more than links to the Microsoft Store.
set "interpreter="
rem Without -3, "py" would obey the first line of "run", and might start just such a link.
call :try py -3
call :try python
call :try python3
if not defined interpreter goto missing

rem Not by "call", which would expand the arguments a second time.
%interpreter% "%~dp0run" %*
set "status=%errorlevel%"
goto done

:try
if defined interpreter goto :eof
rem Without "call", a "python" that is itself a batch file would never return here.
call %* -c "import sys; sys.exit(sys.hexversion < 0x030B0000)" >nul 2>&1
if "%errorlevel%"=="0" set "interpreter=%*"
goto :eof

:missing
echo Board Odds needs Python 3.11 or later. Get it from https://www.python.org/downloads/ 1>&2
set "status=1"

:done
rem After a double-click, the message would vanish with its window.
if not "%status%"=="0" if "%~1"=="" pause
exit /b %status%
