#include "io/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

namespace bullpen::io {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

// Calls `visit` with each code point, or with -1 for an invalid byte.
template <class Visit>
void for_each_code_point(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t point = static_cast<unsigned char>(text.front());
    const auto length = point < 0x80 ? 1 : utf8proc_iterate(bytes_of(text), std::ssize(text), &point);
    visit(length > 0 ? point : -1);
    text.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
  }
}

std::string composed(std::string_view valid) {
  utf8proc_uint8_t* result = nullptr;
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  const auto length = utf8proc_map(bytes_of(valid), std::ssize(valid), &result, options);
  if (length < 0) throw std::bad_alloc();
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(result, std::free);
  return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(length)};
}

}  // namespace

bool is_ascii(std::string_view bytes) {
  unsigned char all = 0;
  for (const char byte : bytes) all |= static_cast<unsigned char>(byte);
  return all < 0x80;
}

std::size_t count_invalid_utf8(std::string_view bytes) {
  std::size_t invalid = 0;
  if (is_ascii(bytes)) return 0;
  for_each_code_point(bytes, [&](int point) { invalid += point < 0; });
  return invalid;
}

std::u32string to_code_points(std::string_view utf8) {
  if (is_ascii(utf8)) return {utf8.begin(), utf8.end()};
  std::u32string points;
  points.reserve(utf8.size());
  for_each_code_point(utf8,
                      [&](int point) { points += point < 0 ? U'\uFFFD' : static_cast<char32_t>(point); });
  return points;
}

std::string to_utf8(std::u32string_view code_points) {
  std::string text;
  for (const char32_t point : code_points) {
    if (point < 0x80) {
      text += static_cast<char>(point);
      continue;
    }
    utf8proc_uint8_t bytes[4];
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes);
    text.append(reinterpret_cast<const char*>(bytes), length);
  }
  return text;
}

std::string compose(std::string_view utf8) {
  return is_ascii(utf8) ? std::string(utf8) : composed(to_utf8(to_code_points(utf8)));
}

std::string fold_case(std::string_view utf8) {
  if (is_ascii(utf8)) {
    std::string folded(utf8);
    for (char& c : folded) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return folded;
  }
  std::u32string points = to_code_points(compose(utf8));
  for (char32_t& point : points) {
    // Greek has two small sigmas for one capital.
    point =
        point == U'ς' ? U'σ' : static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(point)));
  }
  return composed(to_utf8(points));
}

bool is_letter(char32_t point) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(point));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_MC;
}

bool is_grapheme_break(char32_t before, char32_t after, std::int32_t& state) {
  return utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(before),
                                          static_cast<utf8proc_int32_t>(after), &state);
}

std::size_t display_width(std::string_view utf8) {
  std::size_t width = 0;
  for_each_code_point(utf8, [&](int point) { width += point < 0x80 ? 1 : utf8proc_charwidth(point); });
  return width;
}

}  // namespace bullpen::io
