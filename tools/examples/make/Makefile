# Bakes each model in $(ASSETS) into shadows/. The depfiles make a changed buffer or image rebuild just its model.
VOLGEN ?= volgen
ASSETS ?= assets
SHADOWS := $(patsubst $(ASSETS)/%,shadows/%.shadow.glb,$(basename $(wildcard $(ASSETS)/*.gltf $(ASSETS)/*.glb)))
BAKE = $(VOLGEN) build $< -o $@ --depfile $@.d

all: $(SHADOWS)

shadows/%.shadow.glb: $(ASSETS)/%.gltf
	$(BAKE)

shadows/%.shadow.glb: $(ASSETS)/%.glb
	$(BAKE)

# A buffer or image that has gone is for volgen to complain of, if its model still needs it.
$(ASSETS)/%.bin: ;
$(ASSETS)/%.png: ;
$(ASSETS)/%.jpg: ;
$(ASSETS)/%.jpeg: ;
$(ASSETS)/%.webp: ;
$(ASSETS)/%.ktx2: ;

-include $(SHADOWS:=.d)
