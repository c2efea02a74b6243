rastrum_test(format
  SOURCES figures_test.cpp relief_test.cpp scene_state_test.cpp visibility_test.cpp
  LIBRARIES rastrum::scenes rastrum_oracle)
rastrum_python_tests(format gallery)
if(RASTRUM_PYTHON)
  add_test(NAME gallery-hashes COMMAND ${RASTRUM_PYTHON} -B ${PROJECT_SOURCE_DIR}/tools/gallery/hashes.py
           "--program='$<TARGET_FILE:rastrum>'" $<$<BOOL:${RASTRUM_SANITIZE}>:--fastest> COMMAND_EXPAND_LISTS)
endif()
