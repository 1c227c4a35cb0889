// The steps from Clang's IR to a first stage with joins, in the order in which compile.cpp runs them.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ValueHandle.h>

#include <set>

#include "translator/run/generate_ir.h"
#include "translator/run/source_map.h"

namespace llvm {
class AllocaInst;
class TargetMachine;
}  // namespace llvm

namespace stagecraft::run {

inline constexpr llvm::StringRef initialize_globals = "stage_initialize_globals";

/// Leaves unused all that the first stage and the `exported` symbols do not reach, initializers included. Defines
/// `initialize_globals`, which runs the others, and tells `sources` their globals.
void prune(GeneratedIr& ir, const std::set<std::string>& exported, SourceMap& sources);

/// Needs pruned, unoptimized code. Afterwards no instruction outside the first-stage header can touch mutable global
/// state or the machine, or call an outside function that the table does not allow, unless it has a licence.
void guard_effects(const GeneratedIr& ir, SourceMap& sources);

void drop_unused(llvm::Module& module);

/// For --fp=algebraic: the sine or cosine of a quarter turn is 0 where it would be nearly so. Needs unoptimized code.
void make_quarter_turns_exact(llvm::Module& module);

/// The functions and calls that may lead to some seed functions. An indirect call may call any function of its type
/// whose address is taken. Calls back from a shared library are not seen: the engine copes with them as it runs.
class Reach {
 public:
  Reach() = default;
  Reach(llvm::Module& module, std::vector<const llvm::Function*> seeds,
        const llvm::DenseMap<const llvm::Function*, Origin>& origins);

  bool contains(const llvm::Function& function) const { return functions_.contains(&function); }
  bool contains(const llvm::CallBase& call) const;

 private:
  llvm::DenseSet<const llvm::Function*> functions_;
  llvm::DenseSet<const llvm::FunctionType*> indirect_;
};

llvm::DenseMap<const llvm::Function*, Origin> find_origins(const llvm::Module& module, const SourceMap& sources);

/// What each function has to do with the engine.
struct Roles {
  Roles(llvm::Module& module, const SourceMap& sources);

  Origin origin_of(const llvm::Function& function) const { return origins.at(&function); }
  bool is_users(const llvm::Function& function) const { return origin_of(function) <= Origin::User; }
  /// Paths can meet in a function that may branch, and the user's loops can be endless without a branch.
  bool may_join(const llvm::Function& function) const {
    return origin_of(function) != Origin::Header &&
           (branching.contains(function) || (is_users(function) && tracing.contains(function)));
  }

  llvm::DenseMap<const llvm::Function*, Origin> origins;
  Reach tracing;
  Reach branching;
};

/// A number as wide as a pointer.
inline llvm::ConstantInt* machine_word(const llvm::Module& module, std::uint64_t number) {
  return llvm::ConstantInt::get(module.getDataLayout().getIntPtrType(module.getContext()), number);
}

/// A constant array for the engine.
llvm::Constant* constant_words(llvm::Module& module, llvm::ArrayRef<std::uint32_t> words);

/// Where the compiler saw an instruction.
Place compiled_place(const llvm::DILocation& location);

std::vector<llvm::AllocaInst*> static_locals(llvm::Function& function);
std::uint64_t size_of(const llvm::AllocaInst& local);
/// Needs unoptimized code. The line where its life begins, if that is marked.
unsigned declaration_line(const llvm::AllocaInst& local, unsigned otherwise);
/// Whether it is a code<T> or the like, whose bytes are the same on all paths while it lives.
bool is_cell(const llvm::AllocaInst& local);

/// The attribute of a call of a keyed container's destructor.
inline constexpr llvm::StringRef destroys_container = "stagecraft-destroys-container";

/// Needs unoptimized code. Marks the allocas of the program's variables and the destructors of its containers, records
/// the user's loops, and makes a division by zero a fault that no optimization removes.
void mark_users_code(llvm::Function& function, SourceMap& sources);

/// The index in TwoStageProgram::variables of the variable that a value most likely holds, or protocol::no_variable.
std::uint32_t variable_of(const llvm::Value& value);

/// Needs unoptimized code. Gives by-value arguments the lifetime markers that Clang omits, and zeroes each local as its
/// life begins, so that no garbage reaches a key.
void zero_new_locals(llvm::Function& function, bool is_in_header);

/// Turns what can be into SSA values, and inlines small functions. Copies and moves no call that may trace within a
/// function that may join, and inlines no such call.
void simplify(llvm::Module& module, const Roles& roles, llvm::TargetMachine& machine);

/// Zeroes each local whose address does not escape after its last read.
void zero_dead_locals(llvm::Function& function);

/// A local whose address escapes, and which its function will not read again by name. It is dead if no pointer to it is
/// left, which only the engine can tell.
struct UnreadLocal {
  llvm::WeakTrackingVH address;
  std::uint32_t size;
  bool is_container;  ///< Its destructor is still to read it.
};
/// Those before each call that may trace.
using UnreadLocals = llvm::DenseMap<const llvm::CallBase*, std::vector<UnreadLocal>>;
UnreadLocals find_unread_locals(llvm::Function& function, const Roles& roles);

/// Moves a function's locals to the engine's data stack, and returns the address of its frame there.
llvm::Value* move_to_data_stack(llvm::Function& function);

/// The join pass. Inserts the joins and the numbers of the user's sites. No optimization may follow it, since one could
/// keep state where a key does not see it.
void insert_joins(llvm::Module& module, const Roles& roles, SourceMap& sources);

/// Defines `stage_globals`, the table in which the engine finds the extent of a global.
void list_globals(llvm::Module& module);

}  // namespace stagecraft::run
