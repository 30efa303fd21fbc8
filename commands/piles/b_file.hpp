#pragma once

#include <charconv>
#include <cstdint>

#include "io/atomic_file.hpp"

namespace bullpen::commands {

// A sequence as the OEIS takes it: a line "n a(n)" for `count` values of n from `first` on, after a comment
// if there is a `notice`. Nothing is written if the path is empty.
template <class Term>
void write_b_file(const std::string& path, const std::string& notice, std::int64_t first, std::int64_t count,
                  Term term) {
  if (path.empty()) return;
  io::AtomicFile file(path);
  if (!notice.empty()) file.write("# " + notice + '\n');
  for (std::int64_t i = 0; i < count; ++i) {
    char line[48];
    char* end = std::to_chars(line, line + 20, first + i).ptr;
    *end++ = ' ';
    end = std::to_chars(end, end + 20, term(i)).ptr;
    *end++ = '\n';
    file.write({line, end});
  }
  file.commit();
}

}  // namespace bullpen::commands
