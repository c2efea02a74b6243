#define CATCH_CONFIG_RUNNER  // Makes version 2, which is only a header, compile itself here.
#include "support/catch.h"

int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }
