@echo off
rem Windows: double-click.
setlocal
rem Unlike cd, pushd takes a network folder.
pushd "%~dp0..\.."
set "OWN=%LOCALAPPDATA%\Surveymix"
rem The packages stay out of this folder, which may be in OneDrive. A proxy's certificate is the system's.
set "VIRTUAL_ENV=%OWN%\environment"
set "UV_LINK_MODE=copy"
set "UV_SYSTEM_CERTS=true"
set "UV_PROGRAM=%OWN%\uv\bin\uv.exe"
where /q uv && set "UV_PROGRAM=uv" && goto run

rem Anaconda has no py, and is often not on the PATH. With --target, even a Python that refuses "pip install" will do.
for %%P in (py python "%USERPROFILE%\anaconda3\python.exe" "%USERPROFILE%\miniconda3\python.exe" "%LOCALAPPDATA%\anaconda3\python.exe" "%ProgramData%\anaconda3\python.exe") do (
  if not exist "%UV_PROGRAM%" %%P -m pip --version >nul 2>&1 && %%P -m pip install --quiet --upgrade --target "%OWN%\uv" uv
)
if exist "%UV_PROGRAM%" goto run
echo Surveymix needs Python, and the internet for its first start. Install Python from https://www.python.org/downloads/
pause
goto end

:run
rem The tests run on Python 3.13. It is the x64 one because Windows on ARM lacks some of the packages.
"%VIRTUAL_ENV%\Scripts\python.exe" -c "" >nul 2>&1 || "%UV_PROGRAM%" venv --allow-existing --python cpython-3.13-windows-x86_64 "%VIRTUAL_ENV%"
rem Unlike "uv run", this writes no lock file here, so the folder may be read-only.
rem As a requirement it is installed only once, so later starts need no network.
echo --editable .| "%UV_PROGRAM%" pip install --python "%VIRTUAL_ENV%" -r -
if not errorlevel 1 "%VIRTUAL_ENV%\Scripts\surveymix.exe" --get-model %*
if errorlevel 1 pause

:end
popd
