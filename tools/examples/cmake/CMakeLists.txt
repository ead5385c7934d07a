# Bakes each model in ASSETS into the build folder: cmake -G Ninja -B build && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(shadows NONE)

find_program(VOLGEN volgen REQUIRED)
set(ASSETS "${CMAKE_SOURCE_DIR}/assets" CACHE PATH "The folder of models")
file(GLOB models CONFIGURE_DEPENDS "${ASSETS}/*.gltf" "${ASSETS}/*.glb")
list(FILTER models EXCLUDE REGEX "\\.shadow\\.gl(b|tf)$")

foreach(model IN LISTS models)
  cmake_path(GET model STEM LAST_ONLY name)
  set(shadow "${CMAKE_BINARY_DIR}/shadows/${name}.shadow.glb")
  add_custom_command(
    OUTPUT "${shadow}"
    COMMAND "${VOLGEN}" build "${model}" -o "${shadow}" --depfile "${shadow}.d"
    DEPENDS "${model}" "${VOLGEN}"
    DEPFILE "${shadow}.d"
    VERBATIM)
  list(APPEND shadows "${shadow}")
endforeach()

add_custom_target(bake ALL DEPENDS ${shadows})
