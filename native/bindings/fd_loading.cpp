// ariane._core.fd: the variables and the commonest constraints of a flat model, posted in bulk.
#include <string_view>

#include "bindings/fd.hpp"
#include "bindings/objects.hpp"

namespace ariane::bindings {
namespace {

using namespace fd;

constexpr size_t kWorkInAMoment = 50'000;

void read_domain(nb::handle source, Intervals& domain) {
  const Items pieces(source);
  domain.clear();
  for (size_t i = 0; i < pieces.size(); ++i) {
    const Items ends(pieces[i]);
    extend(domain, {as_int(ends[0]), as_int(ends[1])});
  }
}

size_t declare(HostStore& s, const nb::list& domains, const nb::dict& views) {
  Intervals domain;
  nb::handle last;
  for (size_t work = 0; s.views.size() < domains.size() && work < kWorkInAMoment; ++work) {
    const size_t x = s.views.size();
    if (PyObject* found = views.size() ? PyDict_GetItem(views.ptr(), nb::int_(x).ptr()) : nullptr) {
      const Items view(found);
      const View base = s.views.at(size_t(as_int(view[1])));
      s.name((as_int(view[0]) < 0 ? -base : base) + as_int(view[2]));
      continue;
    }
    if (const nb::handle given = PyList_GET_ITEM(domains.ptr(), x); !given.is(last)) {
      read_domain(last = given, domain);
    }
    work += domain.size();
    s.name(s.store.variable(domain));
  }
  return s.views.size();
}

class Loader {
 public:
  explicit Loader(HostStore& s) : s_(s) {}

  // False if the kind is left to Python.
  bool post(std::string_view kind, const Items& arguments) {
    Store& store = s_.store;
    ++work;
    if (kind == "linear" || kind == "linear_iff") {
      linear(store, terms(arguments[0]), Relation(as_int(arguments[1])), to_wide(arguments[2]),
             kind == "linear" ? std::nullopt : std::optional(view(arguments[3])));
    } else if (kind == "clause") {
      clause(store, views(arguments[0]));
    } else if (kind == "any_iff") {
      any_iff(store, views(arguments[0]), view(arguments[1]));
    } else if (kind == "equal") {
      store.unify(view(arguments[0]), view(arguments[1]));
    } else if (kind == "product") {
      product(store, view(arguments[0]), view(arguments[1]), view(arguments[2]));
    } else if (kind == "maximum" || kind == "minimum") {
      (kind == "maximum" ? maximum : minimum)(store, views(arguments[0]), view(arguments[1]));
    } else if (kind == "element") {
      element(store, views(arguments[0]), view(arguments[1]), view(arguments[2]));
    } else {
      return false;
    }
    return true;
  }

  size_t work = 0;

 private:
  View view(nb::handle x) const { return s_.view(Handle(as_int(x))); }

  Views views(nb::handle source) {
    const Items handles(source);
    Views xs(handles.size());
    for (size_t i = 0; i < xs.size(); ++i) xs[i] = view(handles[i]);
    work += xs.size();
    return xs;
  }

  std::vector<Term> terms(nb::handle source) {
    const Items numbers(source);
    std::vector<Term> terms(numbers.size() / 2);
    for (size_t i = 0; i < terms.size(); ++i) {
      terms[i] = {as_int(numbers[2 * i]), view(numbers[2 * i + 1])};
    }
    work += terms.size();
    return terms;
  }

  HostStore& s_;
};

size_t load(HostStore& s, const nb::list& constraints, size_t place) {
  Loader loader(s);
  for (; place < constraints.size() && loader.work < kWorkInAMoment && !s.store.failed(); ++place) {
    const Items constraint(PyList_GET_ITEM(constraints.ptr(), place));
    if (!constraint[2].is_none()) break;
    s.store.origin = int32_t(as_int(constraint[3]));
    if (!loader.post(nb::cast<nb::str>(constraint[0]).c_str(), Items(constraint[1]))) break;
  }
  return place;
}

// A variable that the search left open is free to take any of its values, and its views agree.
nb::list values(const HostStore& s, size_t count) {
  nb::list found;
  for (Handle handle = 0; handle < count; ++handle) {
    const View x = s.view(handle), base = View::of(x.variable());
    const Int low = s.store.min(base), high = s.store.max(base);
    found.append(x.outer(is_infinite(low) ? -s.store.next(-base, -std::min<Int>(high, 0)) : low));
  }
  return found;
}

}  // namespace

void define_fd_loading(nb::class_<HostStore>& store) {
  store.def("declare", declare).def("load", load).def("values", values);
}

}  // namespace ariane::bindings
