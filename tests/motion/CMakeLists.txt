rastrum_test(motion SOURCES keyframes_test.cpp simulation_test.cpp LIBRARIES rastrum::scenes rastrum_oracle TBB::tbb)
