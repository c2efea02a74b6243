rastrum_test(raster SOURCES coverage_test.cpp LIBRARIES rastrum_oracle)
