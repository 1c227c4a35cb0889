// Chooses names that hide nothing.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace stagecraft::emit {

class Names {
 public:
  /// The set must outlive this object. Keywords, and what the emitters themselves write, are reserved too.
  explicit Names(const std::set<std::string>& reserved);

  void reserve(std::string_view name) { taken_.insert(name); }
  /// Reserves the names in a piece of C++ that a local could hide.
  void reserve_words_of(std::string_view code);

  /// `wish`, or `wish_2` and so on; but `j` and `k` come before `i2`. It stays taken until its scope is closed.
  std::string take(std::string_view wish);
  std::size_t open_scope() const { return in_scope_.size(); }
  void close_scope(std::size_t opened);

 private:
  struct Taken {
    std::string name, stem;
    unsigned earlier_count;
  };

  const std::set<std::string>* reserved_;
  llvm::StringSet<> taken_;
  llvm::StringMap<unsigned> counts_;  ///< By stem: the last number tried.
  std::vector<Taken> in_scope_;
};

}  // namespace stagecraft::emit
