@echo off
rem Double-click to start Board Odds on Windows. Any arguments go to "run", beside this file.
setlocal

rem Each is tried, since "python" and "python3" may be no more than links to the Microsoft Store.
set "interpreter="
for %%p in (py python python3) do if not defined interpreter (
    %%p -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "interpreter=%%p"
)
if not defined interpreter goto missing

%interpreter% "%~dp0run" %*
set "status=%errorlevel%"
goto done

:missing
echo Board Odds needs Python 3.11 or later. Get it from https://www.python.org/downloads/ 1>&2
set "status=1"

:done
rem After a double-click, the message would vanish with its window.
if not "%status%"=="0" if "%~1"=="" pause
exit /b %status%
