#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Cutting users' text into pieces, and putting it back into messages and command lines.
namespace bullpen::io {

std::string_view trim(std::string_view text);

// Keeps empty pieces, so that "a,,b" has three.
std::vector<std::string_view> split(std::string_view text, char separator);
// The pieces between any of the separators, without empty ones.
std::vector<std::string> split_words(std::string_view text, std::string_view separators = " ");
// "{2,5}" as "2,5": a set may be written either way.
std::string_view without_braces(std::string_view text);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
// A text for each item, by a function or a member such as &Entry::name.
template <class Items, class Text>
std::vector<std::string> texts_of(const Items& items, Text text) {
  std::vector<std::string> texts;
  for (const auto& item : items) texts.emplace_back(std::invoke(text, item));
  return texts;
}

// The 64-bit FNV-1a hash. An earlier piece's hash may be given as the start.
inline constexpr std::uint64_t kFnvStart = 0xCBF29CE484222325;
constexpr std::uint64_t fnv1a(std::string_view text, std::uint64_t hash = kFnvStart) {
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

// The whole text as a decimal integer, or nothing.
std::optional<std::int64_t> parse_integer(std::string_view text);
// Takes a finite number off the front of `text`, with a decimal point whatever the locale.
std::optional<double> take_real(std::string_view& text);
// The whole text as such a number, or nothing.
std::optional<double> parse_real(std::string_view text);

// Words as a POSIX shell would split them, with quotes and backslashes but no expansion.
// Throws InputError for an unclosed quote.
std::vector<std::string> split_shell_words(std::string_view line);
std::string join_shell_words(const std::vector<std::string>& words);

// One line of valid UTF-8, with control characters spelled out.
std::string printable(std::string_view text);
// Printable, in quotes, and cut if it is long: fit for an error message.
std::string in_quotes(std::string_view text);

// " (did you mean 'x'?)" if a known name is close to `name`, else "".
std::string did_you_mean(std::string_view name, const std::vector<std::string>& known);

// "1 guess" or "2 guesses".
std::string counted(std::size_t count, std::string_view one, std::string_view many);

// "1.5 GB", in powers of 1024.
std::string describe_bytes(std::size_t bytes);

}  // namespace bullpen::io
