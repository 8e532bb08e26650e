# find_package(amble) reads this, and gives the target amble::amble.
if(NOT TARGET amble::amble)
  get_filename_component(_amble_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(amble::amble SHARED IMPORTED)
  set_target_properties(amble::amble PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_amble_prefix}/include")
  if(WIN32)
    set_target_properties(amble::amble PROPERTIES
      IMPORTED_LOCATION "${_amble_prefix}/bin/amble.dll"
      IMPORTED_IMPLIB "${_amble_prefix}/lib/amble.lib")
  else()
    set_target_properties(amble::amble PROPERTIES
      IMPORTED_LOCATION "${_amble_prefix}/lib/libamble${CMAKE_SHARED_LIBRARY_SUFFIX}")
  endif()
  unset(_amble_prefix)
endif()
