# Made-up projects, and two-word markers that mean nothing. A fact is one project with its marker.
kinds:
  marker:
    subjects: [
      Quillmere, Quillwyke, Quillstow, Quillholt, Quillgarth, Brackmere, Brackwyke, Brackstow,
      Brackholt, Brackgarth, Thornmere, Thornwyke, Thornstow, Thornholt, Thorngarth, Wendmere,
      Wendwyke, Wendstow, Wendholt, Wendgarth, Marlmere, Marlwyke, Marlstow, Marlholt, Marlgarth,
      Oskmere, Oskwyke, Oskstow, Oskholt, Oskgarth, Fenmere, Fenwyke, Fenstow, Fenholt, Fengarth,
      Drummere, Drumwyke, Drumstow, Drumholt, Drumgarth, Kestmere, Kestwyke, Keststow, Kestholt,
      Kestgarth, Larkmere, Larkwyke, Larkstow, Larkholt, Larkgarth, Gorsemere, Gorsewyke,
      Gorsestow, Gorseholt, Gorsegarth, Hobmere, Hobstow, Hobholt, Hobgarth, Tarnmere, Tarnwyke,
      Tarnstow, Tarnholt, Tarngarth, Yarrowmere, Yarrowwyke, Yarrowstow, Yarrowholt, Yarrowgarth,
      Pellmere, Pellwyke, Pellstow, Pellholt, Pellgarth, Sedgemere, Sedgewyke, Sedgestow,
      Sedgeholt, Sedgegarth
    ]
    values: [
      brindled coati, fluted quokka, gabled firecrest, tufted tamarin, knurled shrike,
      dappled zorilla, quilted quetzal, lacquered agouti, tasselled echidna, burnished kakapo,
      crenellated marmot, ribbed whimbrel, freckled urchin, gilded aardwolf, hooded lapwing,
      latticed bandicoot, marbled ibex, pleated jackdaw, scalloped ocelot, thatched bittern,
      turreted hutia, varnished jerboa, woolly dugong, zigzag vicuna, bevelled potto,
      braided axolotl, chequered eland, corded hyrax, crimped kinkajou, dimpled fossa,
      embossed jacana, feathered lemming, fringed kudu, glazed newt, grooved egret, hinged gibbon,
      inlaid petrel, jointed olm, knotted saiga, looped wallaby, mottled margay, notched oryx,
      oaken gecko, padded hartebeest, plumed yabby, riveted dunlin, ruffled dikdik,
      serrated nilgai, shingled nuthatch, slatted uakari, spangled tanager, speckled vole,
      spindly zebu, stippled quoll, tapered chinchilla, tiled caracal, trellised indri,
      tweedy yak, vaulted onager, webbed pangolin, whiskered gerenuk, wicker xerus, winged tapir,
      beaded serval, bristly wombat, buckled potoroo, cobbled redshank, coiled capybara,
      crested numbat, domed pika, enamelled bongo, flecked gannet, frosted impala,
      furrowed avocet, gnarled fulmar, hazy narwhal, horned okapi, lofty manatee, mossy hoopoe,
      nimble dotterel, brindled ibex, fluted hutia, gabled egret, tufted saiga, knurled coati,
      dappled caracal, quilted olm, lacquered vicuna, tasselled bongo, burnished uakari,
      crenellated tanager, ribbed eland, freckled vole, gilded quetzal, hooded pika,
      latticed redshank, marbled impala, pleated okapi, scalloped zebu, thatched gibbon,
      turreted yak, varnished newt, woolly xerus, zigzag avocet, bevelled lapwing, braided gannet,
      chequered firecrest, corded kudu, crimped hyrax, dimpled nilgai, embossed urchin,
      feathered axolotl, fringed dotterel, glazed wombat, grooved nuthatch, hinged aardwolf,
      inlaid indri, jointed lemming, knotted agouti, mottled marmot, notched chinchilla,
      oaken fossa, padded quokka, plumed dugong, riveted hoopoe, ruffled potto, serrated dunlin,
      shingled ocelot, slatted kinkajou, spangled numbat, speckled petrel, spindly oryx,
      stippled fulmar, tapered pangolin, tiled dikdik, trellised tamarin, tweedy shrike,
      vaulted gecko, webbed capybara, whiskered jacana, wicker jackdaw, winged gerenuk,
      beaded whimbrel, bristly echidna, buckled onager, cobbled serval, coiled yabby,
      crested narwhal, domed margay, enamelled kakapo, flecked zorilla, frosted manatee,
      furrowed tapir, gnarled bittern, hazy hartebeest, horned jerboa, lofty quoll, mossy potoroo,
      nimble bandicoot
    ]
