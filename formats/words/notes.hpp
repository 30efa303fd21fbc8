#pragma once

#include <string>
#include <vector>

namespace bullpen::engine {

// How a file was read, wherever something else could have been meant.
struct Notes {
  std::vector<std::string> lines;
  bool offers_an_option = false;  // to read it in another way

  void add(std::string line) { lines.push_back(std::move(line)); }
  void add_with_option(std::string line) {
    offers_an_option = true;
    add(std::move(line));
  }
};

}  // namespace bullpen::engine
