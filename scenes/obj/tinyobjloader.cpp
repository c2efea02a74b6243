// Compiled here rather than linked, so that the project's floating-point flags apply to the numbers that it
// reads.
#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>
