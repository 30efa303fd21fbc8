#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace bullpen::io {

bool is_ascii(std::string_view bytes);
std::size_t count_invalid_utf8(std::string_view bytes);

// Each invalid byte becomes U+FFFD.
std::u32string to_code_points(std::string_view utf8);
std::string to_utf8(std::u32string_view code_points);

// Composed form (NFC), in which й is one code point however it was typed.
std::string compose(std::string_view utf8);

// Lower case in composed form (NFC), letter for letter, so that a word keeps its length.
std::string fold_case(std::string_view utf8);

// The ASCII character for a full-width one, as East Asian keyboards type it; any other stays.
constexpr char32_t narrow(char32_t point) {
  return point >= U'！' && point <= U'～' ? point - U'！' + '!' : point == U'\u3000' ? ' ' : point;
}

// A letter of any script, or a mark that belongs to one.
bool is_letter(char32_t point);

// Whether a grapheme cluster, which a reader sees as one letter, ends between these two. `state` starts at 0,
// and must come back with the next pair.
bool is_grapheme_break(char32_t before, char32_t after, std::int32_t& state);

// Terminal columns.
std::size_t display_width(std::string_view utf8);

}  // namespace bullpen::io
