# The same project without CMake. Needs stagecraft on the PATH.
CPPFLAGS += -I$(shell stagecraft --include-dir) -DTAPS_FILE='"taps.txt"'
CXXFLAGS += -std=c++20 -O2

smooth: main.cpp filter.staged.cpp
	$(CXX) $(CPPFLAGS) $(CXXFLAGS) $^ -o $@

%.staged.cpp: %.cpp
	stagecraft $< -o $@ --depfile $@.d -- $(CPPFLAGS) $(CXXFLAGS)

-include $(wildcard *.d)
