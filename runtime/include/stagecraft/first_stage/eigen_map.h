// An Eigen::Map with dyn scalars may look at second-stage memory, as well as at cells. It then owns one cell for each
// coefficient, and each of those is a place: reading it loads, and writing it stores.
#pragma once

#include <stagecraft/first_stage.h>

#include <Eigen/Core>

namespace stage::detail {

/// A matrix in second-stage memory.
template <class E>
struct strided {
  code<Eigen::Index> offset(Eigen::Index row, Eigen::Index column) const { return row * down + column * across; }

  code<E*> data;
  code<Eigen::Index> down;
  code<Eigen::Index> across;
};

/// Eigen's expressions keep copies of a map, so the copies share the places.
template <class T>
class shared_places {
 public:
  shared_places() = default;
  shared_places(const shared_places& other) : block_(other.block_) {
    if (block_ != nullptr) ++block_->owners;
  }
  shared_places& operator=(const shared_places&) = delete;
  ~shared_places() {
    if (block_ == nullptr || --block_->owners != 0) return;
    delete[] block_->places;
    delete block_;
  }

  code<T>* allocate(Size count) {
    block_ = new block{new holder<T>[count]};
    return block_->places;
  }
  template <class E, class Offset>
  void point(Eigen::Index i, const code<E*>& base, const Offset& offset) {
    block_->places[i].point(Action::Element, 0, detail::operand_of(base), detail::operand_of(offset));
  }

 private:
  struct block {
    holder<T>* places;
    Size owners = 1;
  };
  block* block_ = nullptr;
};

}  // namespace stage::detail

template <class Plain, int options, class Strides>
  requires stage::detail::second_stage<typename Eigen::internal::traits<Plain>::Scalar>
class Eigen::Map<Plain, options, Strides> : public MapBase<Map<Plain, options, Strides>> {
 public:
  using Base = MapBase<Map>;
  EIGEN_DENSE_PUBLIC_INTERFACE(Map)
  using PointerType = typename Base::PointerType;
  using PointerArgType = PointerType;

  explicit Map(PointerType cells, const Strides& strides = Strides()) : Base(cells), strides_(strides) {}
  Map(PointerType cells, Index size, const Strides& strides = Strides()) : Base(cells, size), strides_(strides) {}
  Map(PointerType cells, Index rows, Index cols, const Strides& strides = Strides())
      : Base(cells, rows, cols), strides_(strides) {}

  template <class E, class... Shape>
  explicit Map(const stage::code<E*>& memory, const Shape&... shape) : Map(PointerType(), first_stage(shape)...) {
    const Index outer = this->outerSize(), inner = this->innerSize();
    if (this->size() == 0) return;
    if (outerStride() < 0 || innerStride() < 0)
      stage::engine::fail("a Map with dyn scalars cannot have a negative stride");
    this->m_data = places_.allocate((outer - 1) * outerStride() + (inner - 1) * innerStride() + 1);
    for (Index j = 0; j < outer; ++j)
      for (Index i = 0; i < inner; ++i) {
        const Index offset = j * outerStride() + i * innerStride();
        places_.point(offset, memory, static_cast<int>(offset));
      }
  }

  /// Of a fixed size. The places are packed, wherever the coefficients lie.
  template <class E>
  explicit Map(const stage::detail::strided<E>& memory) : Map(PointerType()) {
    this->m_data = places_.allocate(this->size());
    for (Index j = 0; j < this->cols(); ++j)
      for (Index i = 0; i < this->rows(); ++i)
        places_.point(i * this->rowStride() + j * this->colStride(), memory.data, memory.offset(i, j));
  }

  Index innerStride() const { return Strides::InnerStrideAtCompileTime != 0 ? strides_.inner() : 1; }
  Index outerStride() const {
    return Strides::OuterStrideAtCompileTime != 0 ? strides_.outer() : this->innerSize() * innerStride();
  }

  EIGEN_INHERIT_ASSIGNMENT_OPERATORS(Map)

 private:
  template <class X>
  static const X& first_stage(const X& size) {
    static_assert(!stage::detail::second_stage<X>,
                  "stagecraft: the size of a Map with dyn scalars must be known in the first stage; map a matrix of "
                  "plain scalars instead");
    return size;
  }

  Strides strides_;
  stage::detail::shared_places<stage::detail::plain<Scalar>> places_;
};
