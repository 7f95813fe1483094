@echo off
rem Installs Kabal and runs the site on Windows, as scripts/serve does elsewhere. Flags go to `kabal serve`.
setlocal
for %%F in ("%~dp0..") do set "root=%%~fF"
set "venv=%root%\.venv"

if exist "%venv%\Scripts\pip.exe" goto install
set "python=py -3"
where /q py || set "python=python"
%python% -c "import sys; sys.exit(sys.version_info < (3, 11))" || goto no_python
%python% -m venv "%venv%" || exit /b 1

:install
copy /y /b "%root%\pyproject.toml" + "%root%\requirements.lock" "%venv%\wanted.txt" >nul
fc /b "%venv%\wanted.txt" "%venv%\installed.txt" >nul 2>&1 && goto serve
echo Installing Kabal in .venv. The first time takes a minute or two.
"%venv%\Scripts\python.exe" -m pip install --quiet --disable-pip-version-check --prefer-binary ^
    --constraint "%root%\requirements.lock" --editable "%root%" || exit /b 1
copy /y /b "%venv%\wanted.txt" "%venv%\installed.txt" >nul

:serve
"%venv%\Scripts\python.exe" -m kabal_site serve %*
exit /b

:no_python
echo Kabal needs Python 3.11 or later. Install it from python.org. 1>&2
exit /b 1
