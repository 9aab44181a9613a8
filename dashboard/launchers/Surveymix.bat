@echo off
rem Windows: double-click. The x64 Python is asked for because Windows on ARM lacks some of the packages.
cd /d "%~dp0..\.."
set UV=uv
where /q uv || (py -m pip install --quiet uv && set "UV=py -m uv")
%UV% run --no-dev --python cpython-3.13-windows-x86_64 surveymix --get-model %*
if errorlevel 1 pause
