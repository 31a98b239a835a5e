# Gives the target tfaai::tfaai, through add_subdirectory(), or through `cmake --install` and find_package(tfaai).
cmake_minimum_required(VERSION 3.16)
project(tfaai VERSION @VERSION@ LANGUAGES C)
include(GNUInstallDirs)

add_library(tfaai STATIC tfaai.c)
add_library(tfaai::tfaai ALIAS tfaai)
set_target_properties(tfaai PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON POSITION_INDEPENDENT_CODE ON)
target_include_directories(tfaai PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# These come after the game's own flags, so they hold even in a game that is built with fast-math.
if(MSVC)
  target_compile_options(tfaai PRIVATE /fp:precise /utf-8)
else()
  target_compile_options(tfaai PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math)
endif()
if(UNIX)
  target_link_libraries(tfaai PRIVATE m) # for sqrt, in a build that is not optimised
endif()

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" tfaai_is_top_level)
option(TFAAI_INSTALL "Install tfaai's library, headers and CMake package" ${tfaai_is_top_level})
if(TFAAI_INSTALL)
  include(CMakePackageConfigHelpers)
  set(tfaai_package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tfaai)
  write_basic_package_version_file(tfaaiConfigVersion.cmake COMPATIBILITY SameMajorVersion)
  install(TARGETS tfaai EXPORT tfaai)
  install(EXPORT tfaai NAMESPACE tfaai:: FILE tfaaiConfig.cmake DESTINATION ${tfaai_package_folder})
  install(FILES ${PROJECT_BINARY_DIR}/tfaaiConfigVersion.cmake DESTINATION ${tfaai_package_folder})
  install(FILES tfaai.h tfaai.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tfaai)
endif()
