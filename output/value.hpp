#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

// The data model of results. It is JSON's, but light to compile, and an integer never turns into a real.
namespace bullpen::output {

class Value;
struct Field;
using List = std::vector<Value>;

// Named values, in the order in which they were set.
class Record {
 public:
  Record();
  Record(std::initializer_list<Field> fields);
  Record(const Record&);
  Record(Record&&) noexcept;
  Record& operator=(const Record&);
  Record& operator=(Record&&) noexcept;
  ~Record();

  // Replaces a field of that name, or adds one at the end.
  void set(std::string_view name, Value value);
  // Adds one without looking for its name, which in a large record takes long.
  void append(std::string name, Value value);
  void set_all(Record other);
  void reserve(std::size_t fields);
  const Value* find(std::string_view name) const;
  const Value& at(std::string_view name) const;  // throws InputError if it is missing
  const std::vector<Field>& fields() const { return fields_; }
  bool operator==(const Record& other) const;

 private:
  std::vector<Field> fields_;
};

class Value {
 public:
  Value() = default;  // null
  Value(bool flag) : data_(flag) {}
  template <std::integral T>
  Value(T number) : data_(static_cast<std::int64_t>(number)) {}
  Value(double number) : data_(number) {}
  Value(const char* text) : data_(std::string(text)) {}
  Value(std::string_view text) : data_(std::string(text)) {}
  Value(std::string text) : data_(std::move(text)) {}
  Value(List list) : data_(std::move(list)) {}
  Value(Record record) : data_(std::move(record)) {}
  template <class T>
  Value(const std::vector<T>& items) : data_(List(items.begin(), items.end())) {}
  template <class T>
  Value(const std::optional<T>& item) : Value(item ? Value(*item) : Value()) {}

  bool is_null() const { return holds<std::monostate>(); }
  // T is bool, std::int64_t, double, std::string, List or Record.
  template <class T>
  bool holds() const {
    return std::holds_alternative<T>(data_);
  }

  // Each throws InputError for a value of another type; only number() takes both integers and reals.
  bool flag() const;
  std::int64_t integer() const;
  double number() const;
  const std::string& text() const;
  const List& list() const;
  const Record& record() const;
  const Value& at(std::string_view name) const { return record().at(name); }

  bool operator==(const Value& other) const;

 private:
  template <class T>
  const T& get(const char* kind) const;

  std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Record> data_;
};

struct Field {
  std::string name;
  Value value;
  bool operator==(const Field&) const = default;
};

}  // namespace bullpen::output
