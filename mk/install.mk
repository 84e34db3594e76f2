PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include

HEADERS := $(wildcard include/arnet/*.h)
LIBRARY_FILES = $(notdir $(STATIC_LIBRARY) $(SHARED_LIBRARY) $(SHARED_LINKS))

.PHONY: install uninstall

# arnet.pc is written straight to its place, so it always names the PREFIX of this very install.
install: all
	$(call show,INSTALL,"$(DESTDIR)$(PREFIX)")
	$(Q)install -d "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(LIBDIR)/pkgconfig" "$(DESTDIR)$(INCLUDEDIR)/arnet"
	$(Q)install -m 755 $(BUILD)/arnet "$(DESTDIR)$(BINDIR)"
	$(Q)install -m 644 $(HEADERS) "$(DESTDIR)$(INCLUDEDIR)/arnet"
	$(Q)install -m 644 $(STATIC_LIBRARY) $(SHARED_LIBRARY) "$(DESTDIR)$(LIBDIR)"
	$(Q)cp -Pf $(SHARED_LINKS) "$(DESTDIR)$(LIBDIR)"
	$(Q)mk/fill-pc "$(VERSION)" "$(PREFIX)" "$(LIBDIR)" "$(INCLUDEDIR)" "$(DESTDIR)$(LIBDIR)/pkgconfig/arnet.pc"
	$(refresh_loader)

uninstall:
	$(call show,REMOVE,"$(DESTDIR)$(PREFIX)")
	$(Q)rm -f "$(DESTDIR)$(BINDIR)/arnet" "$(DESTDIR)$(LIBDIR)/pkgconfig/arnet.pc" \
	    $(addprefix "$(DESTDIR)$(LIBDIR)"/,$(LIBRARY_FILES)) \
	    $(addprefix "$(DESTDIR)$(INCLUDEDIR)"/arnet/,$(notdir $(HEADERS)))
	$(Q)[ ! -d "$(DESTDIR)$(INCLUDEDIR)/arnet" ] || \
	    rmdir --ignore-fail-on-non-empty "$(DESTDIR)$(INCLUDEDIR)/arnet"
	$(refresh_loader)

# The loader finds a library in /usr/local/lib only through its cache.
define refresh_loader
$(Q)case "$$(id -u):$(DESTDIR):$(LIBDIR)" in 0::/usr/*) PATH="$$PATH:/sbin" ldconfig ;; esac
endef
