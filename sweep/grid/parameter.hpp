#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bullpen::sweep {

inline constexpr std::uint64_t kMaxGridPoints = std::uint64_t{1} << 32;
inline constexpr std::size_t kMaxListItems = 100'000;
inline constexpr std::int64_t kMaxSubsetItems = 63;

// A name and the values that it takes. Values are computed from their index, so only a list is stored.
class Parameter {
 public:
  // NAME=a..b[:step], NAME=x,y,z, NAME=subsets(a..b[,size]) or NAME=octal(n). Throws InputError.
  static Parameter parse(std::string_view definition);

  const std::string& name() const { return name_; }
  const std::string& definition() const { return definition_; }
  std::uint64_t size() const { return size_; }
  // Whether every value is an integer, so that expressions can use it.
  bool is_numeric() const { return numeric_; }

  // Puts a value into `text`, and returns it as a number, or 0 if the parameter is not numeric.
  std::int64_t value(std::uint64_t index, std::string& text) const;
  // The way back. Nothing for a text that is none of its values.
  std::optional<std::uint64_t> index_of(std::string_view text) const;

 private:
  enum class Kind { range, list, subsets, octal };

  [[noreturn]] void refuse(const std::string& cause) const;
  void read_range(std::string_view text);
  void read_list(std::string_view text);
  void read_subsets(std::string_view text);
  void read_octal(std::string_view text);
  std::uint64_t subset(std::uint64_t index) const;

  std::string name_;
  std::string definition_;
  Kind kind_ = Kind::range;
  std::uint64_t size_ = 0;
  bool numeric_ = false;
  std::int64_t first_ = 0;          // of a range
  std::int64_t step_ = 1;           // of a range
  std::size_t length_ = 0;          // an octal code's digits, or a subset's size (0: any)
  std::vector<std::string> items_;  // of a list, or what subsets are made of
};

}  // namespace bullpen::sweep
