// In place of ICU's private header, which Debian does not ship: a C enumeration as a C++ one.
#pragma once

#include <unicode/strenum.h>
#include <unicode/uenum.h>

namespace {

class OwnedEnumeration : public icu::StringEnumeration {
 public:
  explicit OwnedEnumeration(UEnumeration* adopted) : items_(adopted) {}

  int32_t count(UErrorCode& status) const override {
    return uenum_count(items_.getAlias(), &status);
  }

  void reset(UErrorCode& status) override { uenum_reset(items_.getAlias(), &status); }

  const icu::UnicodeString* snext(UErrorCode& status) override {
    int32_t length = 0;
    const UChar* text = uenum_unext(items_.getAlias(), &length, &status);
    return text == nullptr ? nullptr : &unistr.setTo(text, length);
  }

 private:
  icu::LocalUEnumerationPointer items_;
};

}  // namespace

U_NAMESPACE_BEGIN
using UStringEnumeration = OwnedEnumeration;
U_NAMESPACE_END
