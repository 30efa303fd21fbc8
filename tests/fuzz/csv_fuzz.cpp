// Any text reads as rows, and those read the same once every cell is quoted.
#include <cstdint>
#include <cstdlib>

#include "io/csv.hpp"

using Rows = std::vector<std::vector<std::string>>;

static Rows read(std::string_view text) {
  Rows rows;
  bullpen::io::for_each_csv_row(text, ";", [&](int /*line*/, std::vector<std::string>& cells) {
    rows.push_back(cells);
    return true;
  });
  return rows;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Rows rows = read({reinterpret_cast<const char*>(data), size});
  std::string quoted;
  for (const auto& row : rows) {
    for (const std::string& cell : row) {
      quoted += '"';
      for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
      quoted += "\";";
    }
    quoted.back() = '\n';
  }
  if (read(quoted) != rows) std::abort();
  return 0;
}
