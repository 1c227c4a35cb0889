# Short seeded runs. docs/fuzzing.md has the command for long ones.
foreach(fuzzer mixed lifetimes csmith effects expressions categories exceptions c libraries)
  add_test(NAME fuzz.${fuzzer}
           COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/fuzz.py" ${fuzzer} --count 20 --batch 10
                   --tool $<TARGET_FILE:stagecraft> --keep "${CMAKE_BINARY_DIR}/fuzz")
endforeach()
