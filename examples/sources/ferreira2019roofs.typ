#import "template.typ": paper
#show: paper.with(
  title: "Reflective Roofs After Three Summers: Indoor Cooling, Soiling and the Winter Penalty",
  authors: ("Inês Ferreira", "Anselm Drozd", "Wen Kuang"),
  affiliation: "Building Physics Laboratory, Porto Calvane Institute of Technology",
  journal: "Calvane Transactions on Building Envelopes",
  year: 2019,
  doi: "10.5555/ctbe.2019.077",
  keywords: ("cool roofs", "albedo", "overheating", "ageing"),
  abstract: [
    White roof coatings are a cheap defence against overheating, but they are usually tested when new.
    We coated the flat roofs of 24 apartment blocks in Porto Calvane and compared them with 24 untreated blocks for three years.
    In the first summer, reflective roofs lowered peak indoor temperature in top-floor flats by 2.7 °C.
    Dust and algae reduced roof albedo from 0.82 to 0.58 within three years, removing about a third of the benefit.
    Annual washing restored most of the lost reflectance.
    The extra heating needed in winter was one fifth of the cooling energy saved in summer.
  ],
)

= Introduction

Flats directly beneath a dark roof are among the most dangerous places to be in a heat wave.
Top-floor residents were heavily over-represented among those who died in the Ossery lowlands in 2006 @verhoef2009heatwave, and later work confirmed that the risk is concentrated among older people in poorly insulated housing @dlamini2015mortality.

Street trees can cool the air by almost two degrees where their canopy is dense @okafor2018trees, but they take decades to grow and seldom shade a roof.
A reflective coating can be applied in a day.
By raising the albedo of the roof, it returns sunlight to the sky before the building can absorb it @castellane2011climate.

Two doubts have slowed the adoption of cool roofs.
Test panels darken quickly when exposed to city air @yoon2013soiling, and a roof that rejects the summer sun also rejects useful warmth in winter.
We report a three-year randomised trial that measures both effects in occupied buildings.

= Methods

The trial took place on a public housing estate of 48 identical five-storey blocks with flat bitumen roofs.
Half of the blocks were chosen by lot to receive a white acrylic coating in April 2016.
Eight of the coated roofs were washed with water every spring, and the other sixteen were left alone.

We measured albedo each month with a pair of pyranometers and recorded roof surface temperature continuously.
Loggers in 192 flats recorded living-room temperature on the top floor and on the floor below.
Outdoor air temperature came from twelve low-cost sensors on lamp posts, recalibrated yearly to remove the drift reported by Lindqvist et al. @lindqvist2016sensors.
Residents gave permission for us to read their electricity and gas meters.

= Results

The new coating raised albedo from 0.11 to 0.82 and lowered the midday surface temperature of the roof by 28 °C.
In the first summer, peak indoor temperature in top-floor flats was 2.7 °C lower under reflective roofs than under dark ones.
The number of hours above 28 °C indoors fell by more than half.
One floor down, the difference was only 0.5 °C.

The unwashed roofs lost reflectance steadily (@ageing).
By the third summer, dust and algae had reduced their albedo to 0.58, and the indoor benefit had shrunk to 1.8 °C.
Soiling was worst where rainwater formed puddles.
Roofs that were washed once a year kept an albedo of 0.76, at a cost of about three hours of labour per block.

#figure(
  table(
    columns: 3,
    table.header[Roof][Albedo][Cooling (°C)],
    [First summer], [0.82], [2.7],
    [Second summer], [0.66], [2.1],
    [Third summer], [0.58], [1.8],
    [Third, washed], [0.76], [2.5],
  ),
  caption: [Albedo of coated roofs and reduction in peak top-floor temperature.],
) <ageing>

Top-floor households with air conditioning used 19% less electricity for cooling.
Heating demand rose slightly, but this winter penalty amounted to only one fifth of the energy saved in summer.
We detected no change in air temperature at street level.

= Discussion

Reflective roofs deliver a large and immediate benefit to the residents who are most exposed to overheating.
The loss of albedo was faster than on the sloping test panels of Yoon and Maddern @yoon2013soiling, probably because flat roofs drain poorly.
Estimates based on the reflectance of a new coating will therefore overstate the long-term savings.

The winter penalty was small because the winter sun is low and the days are short.
Unlike reflective pavements, which throw sunlight onto pedestrians and can make them feel hotter @albrecht2017pavements, white roofs send it where nobody is standing.
The absence of outdoor cooling is unsurprising, since the coated roofs covered only a small part of the district.

Our buildings had little roof insulation, and well-insulated homes would gain less.
The balance between summer and winter may also be less favourable in a colder climate.

= Conclusion

A white coating is an effective way to reduce overheating in top-floor flats, and it remains useful after three years of weathering.
Housing authorities should budget for annual washing and should plan with the albedo of an aged roof.
Whether cool roofs can lower the temperature of a whole city remains a question for larger trials and for models.
