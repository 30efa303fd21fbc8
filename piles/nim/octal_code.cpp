#include "piles/nim/octal_code.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::piles::nim {

OctalCode OctalCode::parse(std::string_view text) {
  const auto refusal = [&](const std::string& cause) {
    return InputError("the octal code {} {}; write one such as 0.137", io::in_quotes(text), cause);
  };
  // Books print the point raised, and many countries write a comma.
  const std::u32string letters = io::to_code_points(io::trim(text));
  const std::size_t point = letters.find_first_of(U".·,");
  const std::u32string whole = letters.substr(0, point);
  if (point == std::string::npos || !(whole.empty() || whole == U"0" || whole == U"4"))
    throw refusal("does not start with '0.' or '4.'");
  const std::u32string digits = letters.substr(point + 1);
  if (digits.empty() && whole != U"4") throw refusal("has no digit after the point");
  if (digits.size() > kMaxOctalDigits) throw refusal(fmt::format("has more than {} digits", kMaxOctalDigits));

  OctalCode code;
  if (whole == U"4") code.leaving_two.push_back(0);
  int taken = 0;
  for (const char32_t digit : digits) {
    if (digit < U'0' || digit > U'7') {
      throw refusal(
          fmt::format("holds {}, which is no digit from 0 to 7", io::in_quotes(io::to_utf8({&digit, 1}))));
    }
    ++taken;
    if ((digit & 1) != 0) code.leaving_none.push_back(taken);
    if ((digit & 2) != 0) code.leaving_one.push_back(taken);
    if ((digit & 4) != 0) code.leaving_two.push_back(taken);
  }
  return code;
}

int OctalCode::most_taken() const {
  int most = 0;
  for (const auto* amounts : {&leaving_none, &leaving_one, &leaving_two}) {
    if (!amounts->empty()) most = std::max(most, amounts->back());
  }
  return most;
}

std::string OctalCode::digits() const {
  std::string text(std::max(most_taken(), 1) + 1, '0');
  for (const int taken : leaving_none) text[taken] += 1;
  for (const int taken : leaving_one) text[taken] += 2;
  for (const int taken : leaving_two) text[taken] += 4;
  return text.insert(1, ".");
}

}  // namespace bullpen::piles::nim
