rastrum_test(image SOURCES image_files_test.cpp LIBRARIES rastrum::pipeline)
