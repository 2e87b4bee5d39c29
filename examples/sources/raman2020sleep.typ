#import "template.typ": bars, paper
#show: paper.with(
  title: "Warm Nights and Lost Sleep: A Cohort Study of Bedroom Temperature",
  authors: ("Priya Raman", "Joachim Ellestad", "Nomvula Dlamini"),
  affiliation: "Centre for Environmental Health, Marrowby Medical School",
  journal: "Ossery Review of Climate and Health",
  year: 2020,
  columns: 1,
  style: "american-medical-association",
  numbered: false,
  keywords: ("sleep", "night-time heat", "older adults", "housing"),
  abstract: [
    Hot nights are known to raise mortality, but their everyday effect on sleep has rarely been measured in people's homes.
    We followed 412 adults in Marrowby through one summer, using wrist-worn activity monitors and bedroom thermometers.
    Sleep was unaffected up to a bedroom temperature of 24 °C and shortened by 14 minutes for each degree above it.
    Adults over 65 lost almost twice as much sleep as younger adults.
    We found no sign that people acclimatised as the summer went on.
    Keeping bedrooms below 24 °C is a measurable goal for housing policy and for urban cooling programmes.
  ],
)

= Introduction

The body must shed heat in order to fall asleep.
In laboratory experiments, a warm room delays the normal evening fall in core temperature and reduces the amount of deep sleep.@whitlock2007sleep
Poor sleep may be one reason why deaths among older people rise after consecutive hot nights, even when the days are not extreme.@dlamini2015mortality
Survivors of the 2006 heat wave named sleeplessness more often than any other complaint.@verhoef2009heatwave

City residents are especially exposed.
A dense sensor network in Marrowby showed that the centre is 4.6 °C warmer than the airport on calm nights, and that the densest terraces have almost five times as many nights above 20 °C.@lindqvist2016sensors
Surveys that link self-reported sleep to an official weather station therefore misjudge both the exposure and the outcome.
We measured bedroom temperature and sleep directly, with the aim of finding the temperature at which sleep begins to suffer and the people who suffer most.

= Methods

We recruited 412 adults aged 19 to 88 from the registers of six general practices.
Shift workers and people with a diagnosed sleep disorder were excluded.
Only 4% of participants had air conditioning in the bedroom.
Each participant wore an activity monitor on the wrist for eight weeks between June and August 2018, and a logger beside the bed recorded temperature and humidity every five minutes.
A short morning diary asked about open windows, fans, noise and alcohol.

The primary outcome was total sleep time, and the secondary outcomes were the time taken to fall asleep and the number of awakenings.
We compared each participant with themselves on warmer and cooler nights, which removes the influence of stable differences in health and income.
The analysis was adjusted for day of the week and length of daylight.
We located the threshold temperature by segmented regression.

= Results

We obtained 20,870 complete nights of data.
Bedrooms were on average 5.2 °C warmer than the air outside, and they stayed warm for two or three nights after a hot spell had ended.
Top-floor bedrooms were the hottest, exceeding those on lower floors by 2.3 °C.

Sleep duration was stable up to a bedroom temperature of 24 °C.
Above this threshold, participants lost 14 minutes of sleep for each additional degree (95% confidence interval 11 to 17).
Most of the loss came from waking during the second half of the night, and only a quarter from difficulty in falling asleep.
Adults over 65 lost almost twice as much sleep per degree as adults under 40 (@age).

#figure(
  bars(unit: "min", scale: 0.25cm, ("Under 40", 11), ("40 to 65", 13), ("Over 65", 21)),
  caption: [Sleep lost per degree of bedroom temperature above 24 °C, by age.],
) <age>

The effect of a hot night was as large in late August as in June, so we found no evidence of acclimatisation.
Opening a window cooled the bedroom by 1.4 °C on average.
However, 38% of participants living on main roads kept their windows shut because of traffic noise or fear of burglary.
Electric fans improved reported comfort but recovered only about three minutes of sleep per degree.

= Discussion

Warm bedrooms cause a substantial loss of sleep at temperatures that are already common in an ordinary summer.
A resident of the hottest district lost about nineteen more hours of sleep over the study than a resident of the coolest.
Our threshold is lower than the one found in the laboratory,@whitlock2007sleep where the volunteers were young and healthy.

These findings matter for the choice of cooling measures.
Reflective roofs lowered peak temperature in top-floor flats by 2.7 °C in a randomised trial,@ferreira2019roofs and even half of that reduction at night would bring many of our hottest bedrooms close to the threshold.
Street trees give valuable shade by day, but a closed canopy can keep a narrow street slightly warmer after dark.@okafor2018trees
Measures should therefore be judged by their effect at night as well as in the afternoon.

Activity monitors cannot distinguish the stages of sleep, and they tend to count quiet wakefulness as sleep, so our estimates may be conservative.
We also studied one city in which air conditioning is rare.
People who have lived all their lives in a hot climate may tolerate warmer bedrooms.

= Conclusion

Sleep shortens steadily once the bedroom is warmer than 24 °C, and older adults are affected most.
Building standards should include a limit on night-time bedroom temperature.
Secure, quiet ventilation and the treatment of top-floor flats are the obvious places to begin.
