# A game that has a copy of dist/c, in the folder that TFAAI names.
cmake_minimum_required(VERSION 3.16)
project(game C CXX)
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")

add_subdirectory(${TFAAI} tfaai)
link_libraries(tfaai::tfaai)
add_executable(runner_c runner.c script.c)
add_executable(runner_cpp runner.cpp script.c)
add_executable(cases cases.cpp)
