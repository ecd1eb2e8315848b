@echo off
rem Runs Plumbline from the archive.
rem
rem   JAVA_HOME       the JDK to use, instead of the java on the PATH
rem   PLUMBLINE_OPTS  more JVM flags, such as -Xmx8g
setlocal

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME:"=%\bin\java.exe"

"%JAVA%" -fullversion >nul 2>&1
if errorlevel 1 goto missing

rem The answer reads: openjdk full version "17.0.15+6"
set "MAJOR=0"
for /f "tokens=4" %%v in ('call "%JAVA%" -fullversion 2^>^&1') do for /f "delims=.+-" %%m in ("%%~v") do set "MAJOR=%%m"
if %MAJOR% LSS 17 goto old

rem A JVM that cannot start exits with 1, which would read as a fault found. So try it first.
"%JAVA%" --add-modules=jdk.incubator.vector %PLUMBLINE_OPTS% --dry-run -jar "%~dp0..\lib\plumbline.jar" <nul >nul 2>&1
if errorlevel 1 goto stuck

"%JAVA%" --add-modules=jdk.incubator.vector %PLUMBLINE_OPTS% -jar "%~dp0..\lib\plumbline.jar" %*
exit /b %ERRORLEVEL%

:stuck
>&2 echo plumbline: "%JAVA%" could not start:
"%JAVA%" --add-modules=jdk.incubator.vector %PLUMBLINE_OPTS% --dry-run -jar "%~dp0..\lib\plumbline.jar" <nul 1>&2
exit /b 2

:missing
>&2 echo plumbline: Java was not found. Install a JDK, version 17 or newer, or set JAVA_HOME.
exit /b 2

:old
>&2 echo plumbline: "%JAVA%" is too old: Java 17 or newer is needed. Install it, or set JAVA_HOME.
exit /b 2
