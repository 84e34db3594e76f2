# libarnet-bluez.a and libarnet-bluez.so: the Bluetooth driver for Linux, apart from the core so that
# only its users need libsystemd. In a link, it comes before the core.

BLUEZ_LIBRARY = $(BUILD)/libarnet-bluez.a
BLUEZ_SHARED_LIBRARY = $(BUILD)/libarnet-bluez.so.$(VERSION)
BLUEZ_SHARED_LINKS = $(BUILD)/libarnet-bluez.so.$(MAJOR_VERSION) $(BUILD)/libarnet-bluez.so

BLUEZ_MODULES = libsystemd
BLUEZ_NEEDS = $(LIBRARY_NEEDS) $(BLUEZ_MODULES)
BLUEZ_OBJECTS := $(call objects,$(sort $(wildcard drivers/bluez/*.c)))
BLUEZ_INPUTS := $(BLUEZ_OBJECTS) drivers/bluez/

$(BLUEZ_OBJECTS): OWN_CFLAGS = $(LIBRARY_CFLAGS)
$(BLUEZ_OBJECTS) $(BLUEZ_SHARED_LIBRARY): MODULES = $(BLUEZ_MODULES)
$(BLUEZ_OBJECTS): | bluez-needs

$(BUILD)/obj/arnet-bluez.o: $(BLUEZ_INPUTS)
	$(prelink)

$(BLUEZ_LIBRARY): $(BUILD)/obj/arnet-bluez.o
	$(archive)

$(BLUEZ_SHARED_LIBRARY): LIBS = $(SHARED_FLAGS) $(SHARED_LIBRARY)
$(BLUEZ_SHARED_LIBRARY): $(BLUEZ_INPUTS) $(SHARED_LIBRARY)
	$(link)

$(BLUEZ_SHARED_LINKS): $(BLUEZ_SHARED_LIBRARY)
	$(Q)ln -sf $(<F) $@

.PHONY: bluez bluez-needs
bluez: $(BLUEZ_LIBRARY) $(BLUEZ_SHARED_LINKS)
bluez-needs:
	$(Q)mk/require $(BLUEZ_NEEDS)
