#pragma once

#include <string>
#include <string_view>

#include "output/value.hpp"
#include "runtime/run_control.hpp"

namespace bullpen::output {

inline constexpr int kMaxJsonDepth = 2100;           // a tree takes two levels for each guess
inline constexpr std::size_t kMaxJsonFields = 4096;  // in one object

// One line of JSON, always valid UTF-8.
std::string to_json(const Value& value);
void append_json(std::string& text, const Value& value);

// Keys that are `data`, as in {"crane": 5}, may be any number and may repeat.
enum class JsonKeys { names, data };

// Throws InputError, naming `source`, for text that is not JSON or is past the limits above, and Stopped.
Value parse_json(std::string_view text, std::string_view source, JsonKeys keys = JsonKeys::names,
                 const RunControl* control = nullptr);

// The same, but each real is the text that it was written as, so that 4.50 keeps its last digit.
Value parse_json_as_written(std::string_view text, std::string_view source);

}  // namespace bullpen::output
