rastrum_test(clip SOURCES clippers_test.cpp LIBRARIES rastrum_oracle)
