#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "piles/rules/rule_text.hpp"

namespace bullpen::piles {

inline constexpr int kRuleFormat = 1;
inline constexpr std::size_t kMaxRuleFileBytes = 256 << 10;

// Reads TOML, checking its keys and their types. Throws InputError with `source`, the line and the column.
RuleText parse_rule_text(std::string_view toml, const std::string& source);

// The file at `path` or, if there is none, the bundled game of that name.
RuleText load_rule_text(const std::string& path);
// The same, where `read` gives the file's text.
RuleText load_rule_text(const std::string& path, const std::function<std::string()>& read);

}  // namespace bullpen::piles
