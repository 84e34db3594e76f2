# How a C file becomes an object, and objects a program. CFLAGS, CPPFLAGS and LDFLAGS are the
# user's; a target adds its own through OWN_CFLAGS and LIBS, and names pkg-config MODULES.

ifeq ($(V),1)
show = @:
else
Q = @
show = $(if $(findstring s,$(firstword -$(MAKEFLAGS))),@:,@printf '  %-8s%s\n' $(1) $(2))
endif

LANGUAGE = -std=c11 -D_GNU_SOURCE -Iinclude
WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wvla

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
modules = $(if $(MODULES),$(shell $(PKG_CONFIG) $(1) $(MODULES)))

define link
$(call show,LINK,$@)
$(Q)mkdir -p $(@D)
$(Q)$(CC) $(CFLAGS) $(SANITIZE) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) \
    -Wl,--as-needed $(call modules,--libs) $(LIBS) -lm
endef

define archive
$(call show,AR,$@)
$(Q)mkdir -p $(@D) && rm -f $@
$(Q)$(AR) rcs $@ $(filter %.o,$^)
endef

$(BUILD)/obj/%.o: %.c $(wildcard mk/*.mk)
	$(call show,CC,$<)
	$(Q)mkdir -p $(@D)
	$(Q)$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(SANITIZE) $(OWN_CFLAGS) \
	    $(call modules,--cflags) -MMD -MP -c -o $@ $<

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)
