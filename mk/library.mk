# libarnet.a and libarnet.so. Both show the arnet_* functions and nothing else.

VERSION := $(shell sed -n 's/.*define ARNET_VERSION "\(.*\)"/\1/p' include/arnet/base.h)
SONAME = libarnet.so.$(firstword $(subst ., ,$(VERSION)))

STATIC_LIBRARY = $(BUILD)/libarnet.a
SHARED_LIBRARY = $(BUILD)/libarnet.so.$(VERSION)
SHARED_LINKS = $(BUILD)/$(SONAME) $(BUILD)/libarnet.so

LIBRARY_MODULES = libsodium libzstd
LIBRARY_NEEDS = compiler binutils pkg-config $(LIBRARY_MODULES)
LIBRARY_OBJECTS := $(call objects,$(sort $(wildcard src/*/*.c)))
# With the folders, so that removing a source links again.
LIBRARY_INPUTS := $(LIBRARY_OBJECTS) $(wildcard src/*/)

# Link-time optimization would put off code generation until after the symbols were made local.
$(LIBRARY_OBJECTS): OWN_CFLAGS = -Isrc -fPIC -fvisibility=hidden -fno-semantic-interposition -fno-lto
$(LIBRARY_OBJECTS) $(SHARED_LIBRARY): MODULES = $(LIBRARY_MODULES)
$(LIBRARY_OBJECTS): | library-needs

# An archive ignores visibility. Prelinked into one object, its internal names can be made local,
# and so cannot clash with an app's.
$(BUILD)/obj/arnet.o: $(LIBRARY_INPUTS)
	$(call show,PRELINK,$@)
	$(Q)$(CC) -r -nostdlib -o $@ $(LIBRARY_OBJECTS)
	$(Q)$(OBJCOPY) --localize-hidden $@

$(STATIC_LIBRARY): $(BUILD)/obj/arnet.o
	$(archive)

$(SHARED_LIBRARY): LIBS = -shared -Wl,-soname,$(SONAME) -Wl,--no-undefined -Wl,--exclude-libs,ALL
$(SHARED_LIBRARY): $(LIBRARY_INPUTS)
	$(link)

$(SHARED_LINKS): $(SHARED_LIBRARY)
	$(Q)ln -sf $(<F) $@

.PHONY: library-needs
library-needs:
	$(Q)mk/require $(LIBRARY_NEEDS)
