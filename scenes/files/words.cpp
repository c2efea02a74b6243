#include <limits>

#include <fast_float/fast_float.h>

#include <rastrum/scenes/files/words.h>

namespace rastrum {

bool take_number(std::string_view& text, double& value) {
  skip_blanks(text);
  const char* const start = text.data() + (text.starts_with('+') ? 1 : 0);
  const char* const end = text.data() + text.size();
  const auto parse = [&](char point) {
    const fast_float::parse_options options(fast_float::chars_format::general, point);
    return fast_float::from_chars_advanced(start, end, value, options).ptr;
  };
  const char* stop = parse('.');
  if (stop != end && *stop == ',') stop = parse(',');
  if (stop == start) return false;
  if (stop != end && *stop == '#' && stop[-1] == '.') {  // "1.#IND" and its like, from Windows.
    value = std::numeric_limits<double>::quiet_NaN();
    stop = std::find_if(stop, end, is_blank);
  }
  if (stop != end && !is_blank(*stop)) return false;
  text.remove_prefix(stop - text.data());
  return true;
}

}  // namespace rastrum
