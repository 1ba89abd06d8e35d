# A toolchain file: macOS on Apple silicon, by the Clang and the system headers that Zig ships.
# The command `python-zig` comes from `pip install ziglang`.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER python-zig cc -target aarch64-macos)
set(CMAKE_C_ARCHIVE_CREATE "python-zig ar rcs <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "")
set(CMAKE_INSTALL_NAME_TOOL false) # CMake wants one, though only installing would run it
