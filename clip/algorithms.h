#pragma once

namespace rastrum {

enum class LineClipper { kCohenSutherland, kLiangBarsky };

}  // namespace rastrum
