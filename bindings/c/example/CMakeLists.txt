cmake_minimum_required(VERSION 3.16)
project(walk C)

find_package(amble REQUIRED)
add_executable(walk walk.c)
set_target_properties(walk PROPERTIES C_STANDARD 99)
target_link_libraries(walk amble::amble)
